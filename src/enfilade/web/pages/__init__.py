"""The app's pages. Each module has the `ROUTES` that `web.app` lists."""
