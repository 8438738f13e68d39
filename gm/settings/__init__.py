"""`base` touches no disk; `site` and `demo` each add a database, a key and an address."""
