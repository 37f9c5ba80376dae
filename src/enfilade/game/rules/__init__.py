"""The rules on the table. Each `why_not_` judges from a view, and the rest carry an action out."""
