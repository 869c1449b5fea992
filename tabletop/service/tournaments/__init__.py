"""Tournaments: running one, making its tables and hearing their results."""
