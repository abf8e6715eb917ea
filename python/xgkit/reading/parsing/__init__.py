"""Turn bytes and frames into sheets: rows and columns whose meaning is not yet known."""
