"""Put one source's odds on another source's matches."""
