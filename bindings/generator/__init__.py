"""Writes the bindings from the public headers. scripts/bindings runs it."""
