"""The page that invites a phone."""
