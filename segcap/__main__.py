#!/usr/bin/env python3
"""`python -m segcap`, and the `segcap` program of a colcon build."""

import sys

from segcap.cli.main import main

sys.exit(main())
