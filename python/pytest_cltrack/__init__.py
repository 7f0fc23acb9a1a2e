"""`pytest --cltrack` fails the test that leaked or misused an OpenCL handle."""
