from counterfire_server.cli import main

main()
