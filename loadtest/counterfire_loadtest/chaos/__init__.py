"""A load test that breaks its own servers, and audits what the clients were told."""
