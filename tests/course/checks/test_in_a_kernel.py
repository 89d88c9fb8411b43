"""What only a real kernel shows: cells run again, exit(), input() and the debugger."""

import pytest
from jupyter_client.manager import run_kernel

RIGHT = "def steps(n):\n    return n - n // 2\n"
OWN_CHECK = """
import knightlib as kl
@kl.exercise("steps")
def check_steps(steps):
    assert [steps(n) for n in range(9)] == [0, 1, 1, 2, 2, 3, 3, 4, 4]
"""
CHECK = "kl.check('steps', steps)"
STATUS = "kl.report('05-parity').statuses['steps']"


@pytest.fixture(autouse=True)
def own_check(run):
    run(OWN_CHECK)


@pytest.mark.parametrize("slip", ["def steps(n)\n", "1 / 0\n", "    x = 1\n  y = 2\n"])
def test_a_cell_edited_into_an_error_is_no_longer_right(slip, run):
    run(RIGHT + CHECK)
    assert run(STATUS) == "'right'"
    run(slip + CHECK)
    assert run(STATUS) == "'error'"


def test_the_same_holds_in_homework(run):
    run("work = kl.homework('homework-3-parity-and-symmetry', 1)")
    status = "work.report().statuses['ruled-out']"
    run("work.check('ruled-out', work.board.area // 2)")
    assert run(status) == "'right'"
    run("work.check('ruled-out', oops)")
    assert run(status) == "'error'"


def test_a_decimal_comma_that_python_refuses_is_explained(run):
    run(RIGHT + CHECK)
    assert run("share = 0,05").count("Write a decimal with a point") == 1
    assert run("month = 05") == run("share = (0.05") == ""


def test_dots_left_among_real_code_are_named(run):
    code = "def walker(board, start):\n    return board.neighbours(...)\n"
    assert "There is still a ..." in run(code + "kl.check('random-walk', walker)")


def test_a_verdict_lapses_when_a_function_it_rests_on_is_rewritten(run):
    half = "def half(n):\n    return n // 2"
    run(half)
    run(f"def steps(n):\n    return n - half(n)\n{CHECK}")
    run(half)
    assert run(STATUS) == "'right'"
    run(half + " + 1")
    assert run(STATUS) == "'changed'"
    assert "waiting" in run("kl.ready('steps')")


@pytest.mark.parametrize("call", ["exit", "quit", "input"])
def test_the_kernel_lives_through(call, run):
    assert call.replace("quit", "exit") in run(f"def steps(n):\n    {call}()\n{CHECK}")
    assert run("get_ipython().exit_now") == "False"


def test_a_pause_at_a_breakpoint_is_no_fault(run):
    source = "def steps(n):\n    if n == 7: pdb.set_trace()\n    return n - n // 2\n"
    an_hour_passes = "!__import__('time').ahead = 3600"
    run("import pdb, time; time.ahead = 0; from knightlib.support import deadline")
    run("deadline.monotonic = lambda: time.ahead")
    shown = run(source + CHECK, typed=["p n * 111", an_hour_passes, "continue"])
    run("deadline.monotonic = time.monotonic")
    assert "777" in shown
    assert "steps: right" in shown


def test_the_editors_debugger_stops_inside_a_check_and_goes_on():
    def ask(command, **arguments):
        content = {"type": "request", "seq": 1, "command": command, "arguments": arguments}
        client.control_channel.send(client.session.msg("debug_request", content))
        return client.get_control_msg()["content"].get("body")

    def wait_for(key, value):
        while (content := client.get_iopub_msg(timeout=600)["content"]).get(key) != value:
            pass
        return content

    source = f"{RIGHT}{OWN_CHECK}print(kl.check('steps', steps).status, end='')"
    with run_kernel(startup_timeout=600) as client:
        ask("initialize", adapterID="python", linesStartAt1=True, pathFormat="path")
        ask("attach")
        file = {"path": ask("dumpCell", code=source)["sourcePath"]}
        ask("setBreakpoints", source=file, breakpoints=[{"line": 2, "condition": "n == 7"}])
        ask("configurationDone")
        client.execute(source)
        ask("continue", threadId=wait_for("event", "stopped")["body"]["threadId"])
        assert wait_for("name", "stdout")["text"] == "right"
