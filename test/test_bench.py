def test_the_benchmark_runs_and_compares(segcap):
    """Only that it runs: a test is no place to judge a timing."""
    rows = segcap("bench", "--only", "scaling").out.splitlines()
    assert any("1920x1080" in row and "6.8x the pixels" in row for row in rows)
    assert "200 segments" in rows[-1]
