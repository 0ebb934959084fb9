#!/usr/bin/env python
from fifsite.cli import main

if __name__ == "__main__":
    main()
