"""Tiny models with random weights, saved in a folder, stand in for the real ones."""

import numpy as np
import pytest

from wordbits import pretrained
from wordbits.pretrained import ModelError, available, embed

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
tokenizers = pytest.importorskip("tokenizers")
pytestmark = pytest.mark.usefixtures("data_folder")

WORDS = ["?", "plum", "oak", "lime", "pear", "dry", "sweet"]
TEXTS = ["plum oak dry plum oak", "lime", "sweet pear lime", "dry oak"]
POSITIONS = 12


def save_model(folder, kind="gpt2", seed=0):
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=len(WORDS), hidden_size=8, num_hidden_layers=1, num_attention_heads=2,
        max_position_embeddings=POSITIONS, bos_token_id=0, eos_token_id=0,
    )  # fmt: skip
    torch.manual_seed(seed)
    model = transformers.AutoModel.from_config(config).eval()
    model.save_pretrained(folder)
    numbers = {word: number for number, word in enumerate(WORDS)}
    splitter = tokenizers.Tokenizer(tokenizers.models.WordLevel(numbers, unk_token="?"))
    splitter.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    transformers.PreTrainedTokenizerFast(tokenizer_object=splitter).save_pretrained(folder)
    return model


def states_alone(model, text):
    """A vector per token, from running the model on this one text with no padding."""
    with torch.no_grad():
        tokens = torch.tensor([[WORDS.index(word) for word in text.split()]])
        return model(tokens).last_hidden_state[0].numpy()


@pytest.fixture
def name(tmp_path):
    save_model(tmp_path / "model")
    return str(tmp_path / "model")


@pytest.fixture
def batches(monkeypatch):
    """The lengths of the texts in each batch that reaches the model."""
    seen, pool = [], pretrained.pool

    def watched(model, batch):
        seen.append([len(tokens) for tokens in batch])
        return pool(model, batch)

    monkeypatch.setattr(pretrained, "pool", watched)
    return seen


@pytest.mark.parametrize("kind", ["gpt2", "bert"])
def test_batches_give_what_each_text_gives_alone(tmp_path, kind):
    model = save_model(tmp_path / kind, kind)
    random = np.random.default_rng(0)
    texts = [" ".join(random.choice(WORDS[1:], random.integers(1, 12))) for _ in range(150)]
    alone = [states_alone(model, text) for text in texts]
    mean, last = (embed(texts, str(tmp_path / kind), pooling) for pooling in ["mean", "last"])
    np.testing.assert_allclose(mean, [states.mean(axis=0) for states in alone], atol=1e-5)
    np.testing.assert_allclose(last, [states[-1] for states in alone], atol=1e-5)


def test_one_pass_serves_both_poolings_repeats_and_any_order(name, batches):
    first = embed(TEXTS * 2, name)
    embed(TEXTS, name, "last")
    np.testing.assert_array_equal(embed(TEXTS[::-1], name), first[:4][::-1])
    embed([*TEXTS, "oak oak oak oak"], name)
    assert batches == [[1, 2, 3, 5], [4]]


def test_an_interruption_keeps_the_finished_chunks(name, batches, monkeypatch):
    monkeypatch.setattr(pretrained, "TEXTS_PER_CHUNK", 2)
    save = np.savez

    def stopped_while_writing(path, **chunk):
        save(path, **chunk)
        if len(batches) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(np, "savez", stopped_while_writing)
    with pytest.raises(KeyboardInterrupt):
        embed(TEXTS, name)
    assert embed(TEXTS, name).shape == (4, 8)
    assert batches == [[1, 2], [3, 5], [3, 5]]


@pytest.mark.parametrize("kept", [0, 200])
def test_a_damaged_chunk_is_computed_again(name, tmp_path, kept):
    before = embed(TEXTS, name)
    (chunk,) = tmp_path.rglob("*.npz")
    chunk.write_bytes(chunk.read_bytes()[:kept])
    np.testing.assert_array_equal(embed(TEXTS, name), before)


def test_vectors_go_to_the_personal_cache_without_their_texts(name, tmp_path, data_folder):
    embed(TEXTS, name)
    (chunk,) = (tmp_path / "personal" / "embeddings").rglob("*.npz")
    assert not any("plum" in key for key in np.load(chunk)["keys"])
    assert not data_folder.exists()


def test_vectors_cached_by_the_first_release_are_found(tmp_path, data_folder):
    folder = tmp_path / "personal/embeddings/all-MiniLM-L6-v2-4c7c574697d424da539e2a52fb588daf"
    folder.mkdir(parents=True)
    plum = "0467255695084cc12ffe0c55105907f7"
    np.savez(folder / "chunk.npz", keys=[plum], mean=[[1.0, 2.0]], last=[[3.0, 4.0]])
    assert embed(["plum"], pretrained.MINILM).tolist() == [[1, 2]]


def test_a_changed_model_is_not_served_old_vectors(name):
    embed(["lime"], name)
    retrained = save_model(name, seed=1)
    np.testing.assert_allclose(embed(["lime"], name), states_alone(retrained, "lime"), atol=1e-5)


def test_long_texts_are_cut_and_empty_ones_are_zero(name):
    long, cut = embed(["plum oak " * 50, "plum oak " * (POSITIONS // 2)], name)
    np.testing.assert_allclose(long, cut, atol=1e-5)
    short = embed(["plum oak " * 50], name, max_tokens=2)
    np.testing.assert_allclose(short, embed(["plum oak"], name), atol=1e-5)
    assert not embed([""], name).any()
    assert not embed([" ", "lime"], name, "last")[0].any()


def test_progress_shows_only_while_there_is_work(name, capfd):
    capfd.readouterr()
    embed(TEXTS, name)
    lines = capfd.readouterr().err.strip().splitlines()
    assert all(line.startswith("Embedding") for line in lines)
    assert "4/4" in lines[-1]
    embed(TEXTS, name)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        ("plum", {}, "Put it in a list"),
        (["plum", None], {}, "position 1 is missing"),
        ([], {}, "no texts"),
        (TEXTS, {"pooling": "max"}, "pooling must be"),
        (TEXTS, {"max_tokens": 0}, "max_tokens must be"),
    ],
)
def test_bad_input_is_named(name, texts, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        embed(texts, name, **options)


def test_a_model_out_of_reach_is_named(name, tmp_path, capsys):
    assert available(name)
    (tmp_path / "model" / "model.safetensors").unlink()
    with pytest.raises(ModelError, match="Could not load the model .* pass its folder"):
        embed(TEXTS, name)
    assert not available(name)
    assert capsys.readouterr().out.startswith("Skipped: Could not load")


def test_a_missing_extra_says_how_to_install_it(name, monkeypatch):
    monkeypatch.setattr(pretrained, "find_spec", lambda module: None)
    with pytest.raises(ImportError, match="torch and transformers.*run.py models"):
        embed(TEXTS, name)
