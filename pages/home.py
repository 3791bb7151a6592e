from svmdash.ui.app.page import View, show_page
from svmdash.ui.views import home

show_page([View("play", "Play", home.playground)], home.welcome)
home.ways_in()
