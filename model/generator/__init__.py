"""Reads the YAML model of OpenCL, and renders templates from it."""
