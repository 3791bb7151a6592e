"""The words of the lessons and of the glossary. These files hold text to translate, and no logic."""
