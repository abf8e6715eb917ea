"""The other ways to do what xgkit does. None of them validates its input."""
