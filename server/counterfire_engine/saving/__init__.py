"""The one codec that saves and loads a battle between windows."""
