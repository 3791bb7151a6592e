"""The Streamlit side: navigation, settings, caches, background work and the chart component."""
