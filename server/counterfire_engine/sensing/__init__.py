"""The only code that reads the truth on a side's behalf. It writes that side's knowledge."""
