"""Walk-forward forecasts of matches."""
