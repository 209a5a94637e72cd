"""Pieces that several readers share."""
