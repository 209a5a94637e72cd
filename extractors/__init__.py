"""Facts from raw text: no opinions, no network."""
