"""A page with one view that uses what the stage offers, for test_stage.py."""

import time

import numpy as np
import streamlit as st

from svmdash.errors import InputError
from svmdash.figures.theme import axis, dots, figure
from svmdash.ui.compat import serve_scripts_quickly
from svmdash.ui.stage.component import stage
from svmdash.ui.state.results import solver_ready

LAST_STEP = 6


def endless(progress):
    while True:
        progress.check()
        time.sleep(0.01)


def view(workspace, scene):
    state = st.session_state
    state.runs += 1

    def refuse():
        raise InputError("Refused.")

    def set_weight(text):
        state.weight = float(text)

    def turn_on(name):
        return lambda: state.update({name: True})

    scene.slider("step", "Step", (0, LAST_STEP), int(state.steps[-1]), 1, on=state.steps.append, play=True)
    scene.slider("weight", "Weight", (0, 10 + state.weight), state.weight, 0.1, on=set_weight)
    scene.button("Search", turn_on("searching"))
    scene.button("Follow", turn_on("following"))
    scene.button("Refuse", refuse)
    if state.searching:
        with scene.meanwhile():
            workspace.results.background("Searching", endless)
    if state.following:
        scene.refresh_every(0.5)
    points = dots(np.arange(3.0), np.arange(3.0), {"size": 9})
    chart = figure([points], axis(range=[-1, 3]), axis(range=[-1, 3]))
    scene.chart("points", chart, "Three points.", title="<b>$1 & $2</b>", on=state.taps.append)
    scene.readouts = {"Steps": " ".join(state.steps), "Taps": str(len(state.taps)), "Runs": str(state.runs)}
    scene.readouts["Weight"] = str(state.weight)


solver_ready.set()
serve_scripts_quickly()
if "runs" not in st.session_state:
    st.session_state.update(runs=0, steps=["0"], weight=0.0, taps=[], searching=False, following=False)
stage("home", "test", view)
