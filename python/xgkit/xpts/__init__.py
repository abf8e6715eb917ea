"""What each team deserved: expected points and league tables."""
