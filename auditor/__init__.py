"""The adhere application, and its only public import."""
