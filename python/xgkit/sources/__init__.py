"""Getting data in: one module per provider, joining, downloading and the demo league."""
