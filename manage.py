#!/usr/bin/env python3
from retinue.cli import main

if __name__ == "__main__":
    main()
