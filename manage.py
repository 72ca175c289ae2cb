#!/usr/bin/env python
from clubrating.cli import main

if __name__ == "__main__":
    main()
