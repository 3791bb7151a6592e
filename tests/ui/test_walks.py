"""Random walks through the app. What each control shows is what the results used, and nothing is lost."""

import numpy as np
import pandas as pd
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import svmdash
from svmdash.io.samples import sample
from svmdash.ui.app import tour
from svmdash.ui.state.session import MAX_UPLOADS
from svmdash.ui.state.tuning import Tuning
from tests.ui.tab import Tab

VIEWS = [("home", None), ("cost", None), ("margin", None), ("data", None), ("data", "columns")]
VIEWS += [("bias_variance", None), ("bias_variance", "curves"), ("model", "predict")]
SEARCH = {"metric": ["accuracy", "f1_macro"], "weights": ["balanced", "none"], "folds": ["2", "3"]}
SEARCH |= {"scaling": ["standard", "minmax"], "kernel": ["gaussian", "linear"], "C_range": ["1 to 9", ""]}


def file_number(number):
    rng = np.random.default_rng(number)
    count = 60 + number
    columns = {name: rng.normal(size=count).round(2) for name in ("Höhe", "b", "c")}
    columns |= {
        "site": rng.choice(["east", "west", "north"], count),
        "label": np.resize(["cat", "dog"], count),
    }
    return pd.DataFrame(columns).to_csv(index=False).encode("cp1252")


class Walk(RuleBasedStateMachine):
    """It keeps its own record of what the visitor asked for, and checks the app against that."""

    def __init__(self):
        super().__init__()
        self.tab = Tab("/margin?size=3")
        self.files = {}
        """By id: the content, and the keywords that `load` needs to read it as the visitor asked."""
        self.edits = []
        """Each table and set of edits that was ever on the screen."""

    def teardown(self):
        self.tab.session.leave()

    @precondition(lambda self: len(self.files) < MAX_UPLOADS)
    @rule()
    def upload(self):
        content = file_number(len(self.files))
        self.tab.upload(content, "same name.csv")
        self.files[self.tab.workspace.id] = content, {"label": 4, "drop": []}

    @rule(content=st.sampled_from([b"", b"a,b\n1,x\n2,x\n3,x\n"]))
    def upload_a_bad_file(self, content):
        before = self.tab.workspace, self.tab.settings
        assert (self.tab.upload(content).workspace, self.tab.settings) == before
        assert self.tab.session.draft

    @precondition(lambda self: self.tab.workspace.upload)
    @rule(kind=st.sampled_from(["label", "drop", "encoding", "separator"]), pick=st.integers(0, 1))
    def correct(self, kind, pick):
        upload, asked = self.tab.workspace.upload, self.files[self.tab.workspace.id][1]
        columns = upload.table.columns
        if kind == "label":
            asked["label"] = 3 + pick
            self.tab.choose("Label", columns[3 + pick])
        elif kind == "drop":
            asked["drop"] = [pick]
            self.tab.session.adopt(upload.rebuilt(drop=[columns[pick]]))
        elif kind == "encoding":
            asked["encoding"] = ["cp1252", "cp1251"][pick]
            self.tab.session.adopt(upload.reread(encoding=asked["encoding"]))
        else:
            self.tab.session.adopt(upload.reread(separator=";"))
            assert self.tab.session.draft.problem
        self.tab.draw()

    @rule(x=st.integers(-9, 9))
    def add_a_point(self, x):
        before = len(self.tab.go("margin").workspace.plane)
        assert len(self.tab.tap("margin", x / 10, 0.3).workspace.plane) == before + 1

    @rule(data=st.data())
    def choose_a_table(self, data):
        name = data.draw(st.sampled_from(["moons", "iris", *self.files]))
        assert self.tab.choose("Data", name).workspace.id == name

    @rule(data=st.data())
    def use_the_sidebar(self, data):
        values = {"Noise": [0.1, 0.4], "Rows": [60, 120], "2-D view": [False, True]}
        if offered := sorted(values.keys() & self.tab.sidebar.keys()):
            label = data.draw(st.sampled_from(offered))
            value = data.draw(st.sampled_from(values[label]))
            assert self.tab.choose(label, value).sidebar[label][0] == value

    @rule(data=st.data(), name=st.sampled_from(sorted(SEARCH)))
    def set_the_search(self, data, name):
        text = data.draw(st.sampled_from(SEARCH[name]))
        assert str(self.tab.go("bias_variance").send(name, text).controls[name].value) == text

    @rule(C=st.sampled_from(["0.37", "1", "42"]))
    def type_C(self, C):
        if "C" in self.tab.controls:
            assert self.tab.send("C", C).controls["C"].value == float(C)

    @rule(view=st.sampled_from(VIEWS))
    def change_page(self, view):
        before = self.tab.workspace.data.digest if self.tab.settings.data else None
        self.tab.go(*view)
        assert before in (None, self.tab.workspace.data.digest)

    @rule()
    def reload(self):
        before = self.tab.workspace, self.tab.settings, self.tab.scene.readouts
        assert (self.tab.reload().workspace, self.tab.settings, self.tab.scene.readouts) == before

    @precondition(lambda self: len(self.tab.history) > 1)
    @rule()
    def go_back(self):
        earlier = self.tab.history[-2]
        assert self.tab.back().page == earlier[0]
        if not self.files:  # After a change of label, Back does not bring the other label's model.
            assert self.tab.history[-1] == earlier

    @rule()
    def start_the_tour(self):
        tour.go_to(self.tab.session, 1)
        self.tab.draw()

    @invariant()
    def the_table_is_the_one_asked_for_and_shown(self):
        workspace, shown = self.tab.workspace, {name: each[0] for name, each in self.tab.sidebar.items()}
        if shown["Data"] in self.files:
            content, asked = self.files[shown["Data"]]
            expected = svmdash.load(content, **asked)
            assert shown["Label"] == expected.labels.name
        else:
            expected = sample(shown["Data"], shown.get("Rows"), shown.get("Noise"))
        assert workspace.original.digest == expected.digest
        if "2-D view" in shown:
            assert workspace.plane.projected != shown["2-D view"]

    @invariant()
    def the_results_come_from_what_the_controls_show(self):
        scene, controls = self.tab.scene, self.tab.controls
        if scene.problem or self.tab.page not in ("bias_variance", "model"):
            return
        tuning = Tuning(self.tab.workspace)
        if self.tab.page == "model":
            assert float(scene.readouts["C"]) == tuning.chosen_settings["C"]
            return
        keywords = {
            "scaling": None if controls["scaling"].value == "auto" else controls["scaling"].value,
            "class_weight": None if controls["weights"].value == "none" else controls["weights"].value,
            "metric": controls["metric"].value,
            "cv": controls["folds"].value,
        }
        if controls["kernel"].value != "auto":
            keywords["kernel"] = controls["kernel"].value
        # What the Model page would fit, scored afresh through the public API.
        fitted = tuning.chosen_settings
        assert all(fitted[name] == keywords[name] for name in ("kernel", "scaling") if keywords.get(name))
        own = {name: fitted[name] for name in ("kernel", "scaling", "C", "sigma") if name in fitted}
        expected = svmdash.sweep(self.tab.workspace.data.split()[0], **keywords | own)
        shown = float(scene.readouts["Validation"].split()[0])
        # Two solutions within the solver's tolerance may differ on a row that lies on the boundary.
        assert abs(shown - expected.validation.iloc[0, 0]) <= 2.5 / len(tuning.train)
        if "C" in controls:
            assert controls["C"].value == fitted["C"]

    @invariant()
    def nothing_is_lost(self):
        session, workspace = self.tab.session, self.tab.workspace
        assert self.files.keys() == {each.id for each in session.uploaded}
        if workspace.settings.points:
            self.edits.append((workspace, workspace.settings.points))
        for table, points in self.edits:
            assert session.workspaces[table.id] is table
            reachable = [each for each in table.history if each.rows_version == table.rows_version]
            undoable = [snapshot.settings["points"] for snapshot in (*reachable, *table.displaced)]
            assert any(set(points) <= set(kept) for kept in (table.settings.points, *undoable))


TestWalk = Walk.TestCase
TestWalk.settings = settings(max_examples=12, stateful_step_count=30)
