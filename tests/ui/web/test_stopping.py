from tests.support.processes import PATIENCE


def test_sigterm_with_no_game_is_a_normal_exit(serve):
    table = serve("serve")
    table.program.process.terminate()
    assert table.program.process.wait(PATIENCE) == 0


def test_stopping_with_a_viewer_who_never_reads_is_no_error(serve, errors):
    table = serve("play", "bmx", "Blue", "Green")
    table.program.next("status")
    with table.stream() as viewer:
        assert viewer.recv(12).endswith(b"200")
        for line in ["4 3", *["undo", "redo"] * 100]:  # Far more snapshots than the buffers hold.
            table.program.send(line)
            table.program.next("status")
        assert table.program.finish() == 0
        with viewer.makefile("rb") as unread:
            assert b'"is_stopped": true' not in unread.read(), "the viewer never stalled"
    assert not errors.exists(), errors.read_text()
