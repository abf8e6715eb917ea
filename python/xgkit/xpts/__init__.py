"""Expected points: what each side deserved from a match."""
