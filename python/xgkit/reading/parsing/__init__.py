"""Turn bytes and frames into parsed tables: rows and columns of unknown meaning."""
