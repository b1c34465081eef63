"""The companion in a browser: a TV and remotes for each table, and the home pages."""
