"""Searching for phrases: in a project's own corpora, a MediaWiki site, or a SearXNG instance."""
