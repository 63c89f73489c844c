from chagok.cli.main import main

raise SystemExit(main())
