"""Convert the cells of a parsed table into our columns and types, for the validator."""
