"""What `scripted` and `search` share: aims, chances, volleys, and the posts and ways of a table."""
