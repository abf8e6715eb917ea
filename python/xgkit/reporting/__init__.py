"""One self-contained page of findings, tables and charts."""
