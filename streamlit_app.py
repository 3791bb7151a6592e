from svmdash.ui.router import run_app

run_app()
