"""Pages made for paper."""
