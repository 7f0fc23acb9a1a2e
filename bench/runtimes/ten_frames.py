"""Calls the native loop of the library named by its argument from ten frames down."""

import ctypes
import sys


def handle_request(path: str) -> None:
    dispatch(path)


def dispatch(path: str) -> None:
    run_model(path)


def run_model(path: str) -> None:
    forward(path)


def forward(path: str) -> None:
    apply_layer(path)


def apply_layer(path: str) -> None:
    convolve(path)


def convolve(path: str) -> None:
    allocate_output(path)


def allocate_output(path: str) -> None:
    new_array(path)


def new_array(path: str) -> None:
    new_buffer(path)


def new_buffer(path: str) -> None:
    ctypes.CDLL(path).Java_TenFrames_serve()


handle_request(sys.argv[1])
