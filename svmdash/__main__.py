from svmdash.cli import main

main()
