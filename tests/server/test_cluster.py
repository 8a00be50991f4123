import os
import signal
import stat

import psutil
import psycopg
import pytest

from dragonworld.server import programs
from dragonworld.server.cluster import Cluster
from dragonworld.server.errors import HostError
from tests.site import eventually


def query(cluster, sql):
    with psycopg.connect(cluster.conninfo()) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchone() if cursor.description else None


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Far too deep for a socket address, oddly named, and below a folder that only its owner can enter."""
    closed = tmp_path_factory.mktemp("closed")
    closed.chmod(0o700)
    data = closed / ("long " * 30) / 'Kamé\'s "house", 亀'
    with Cluster(data, fsync="off").running():
        return data


@pytest.fixture
def cluster(data):
    return Cluster(data, fsync="off")


def test_only_its_owner_can_reach_the_cluster(cluster):
    with cluster.running():
        assert query(cluster, "SHOW listen_addresses") == ("",)
        assert stat.S_IMODE(cluster.data.stat().st_mode) == 0o700
        assert stat.S_IMODE(cluster.folder.stat().st_mode) == 0o700


def test_letter_case_works_in_any_script(cluster):
    with cluster.running():
        assert query(cluster, "SELECT upper('éж')") == ("ÉЖ",)


def test_the_last_user_stops_the_cluster_cleanly(cluster, data):
    second = Cluster(data).running()
    with cluster.running():
        second.__enter__()
    assert cluster.answers()
    second.__exit__(None, None, None)
    assert not cluster.alive()
    assert cluster.log.read_text().endswith("database system is shut down\n")


def test_a_crash_loses_nothing_even_if_its_process_id_is_taken(cluster):
    with cluster.running():
        query(cluster, "CREATE TABLE kept AS SELECT 9001 AS power")
        postmaster = psutil.Process(cluster.pid())
        for process in [postmaster, *postmaster.children()]:
            process.send_signal(signal.SIGKILL)
        eventually(lambda: not cluster.alive())
        # The killed postmaster has not been reaped, so to Postgres it would look alive.
        os.kill(postmaster.pid, 0)
        successor = Cluster(cluster.data)
        successor.start()
        assert query(successor, "SELECT power FROM kept") == (9001,)


def test_a_half_made_cluster_is_made_again(tmp_path):
    (tmp_path / "postgres.new" / "base").mkdir(parents=True)
    cluster = Cluster(tmp_path, fsync="off")
    with cluster.running():
        assert cluster.answers()


def test_a_cluster_that_cannot_start_says_why(data):
    with pytest.raises(HostError, match="shared_buffers"), Cluster(data, shared_buffers="lots").running():
        pass


def test_a_folder_from_another_major_version_names_both_ways_forward(tmp_path):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres" / "PG_VERSION").write_text("99\n")
    (tmp_path / "backups").mkdir()
    (tmp_path / "backups" / "daily-1.zip").touch()
    with pytest.raises(HostError) as refusal, Cluster(tmp_path).running():
        pass
    assert "apt-get install postgresql-99" in str(refusal.value)
    assert f"dragonworld restore {tmp_path}/backups/daily-1.zip" in str(refusal.value)


def test_a_machine_without_postgres_is_told_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "installed", dict)
    with pytest.raises(HostError, match="apt-get install postgresql"), Cluster(tmp_path).running():
        pass
