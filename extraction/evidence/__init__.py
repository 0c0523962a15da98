"""The methods that find evidence for a hypernym, one module each."""
