"""Private. The host that runs in Pyodide. Its JavaScript half is in `site/static`."""
