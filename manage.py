#!/usr/bin/env python
from gm.cli import main

if __name__ == "__main__":
    main()
