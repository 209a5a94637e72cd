"""The adhere application, and its only public import."""

__version__ = "0.1.0"
