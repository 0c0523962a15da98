"""Files to paragraphs, and paragraphs to shards."""
