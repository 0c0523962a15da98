"""The ranker as editors meet it: its versions, and its suggestions for any word."""
