"""Makes a tiny model of random weights in each family, and expected.json: what tokenizers and transformers give.

Run it in this folder. It also asks the two pretrained models, which must be in the Hugging Face cache.
"""

import json
import re
from pathlib import Path
from typing import Any

import tokenizers
import torch
import transformers
from tokenizers import normalizers, pre_tokenizers

TEXTS = [
    "the cat sat on the mat",
    "the cat sat on the hat",
    "the cat",
    "",
    "I'm sure they'LL pay 1234567 or 3.50, aren't you?",
    "  two  spaces \t tab\u00a0no-break\u2003em\u0085  7 ",
    "line\r\n\n  break \x04 a\x04b\x1c",
    "<|endoftext|> <|start|><tool> x<tool>",
    "Gr\u00fc\u00dfe cafe\u0301 \u4f60\u597d \u043c\u0438\u0440 \u0663\u00b2",
    "\U0001f469\u200d\U0001f4bb aaaaaaa whole",
]
PROMPT, SOURCE = "German: {source} English:", "die Katze"
PIECES = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
SHAPE = {"vocab_size": 350, "hidden_size": 32, "num_hidden_layers": 2, "max_position_embeddings": 80}
GATED = SHAPE | {"intermediate_size": 44, "num_attention_heads": 4, "bos_token_id": 1, "eos_token_id": 0}
LLAMA3 = {
    "rope_type": "llama3",
    "rope_theta": 500.0,
    "factor": 4.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 32,
}
CHANGES: dict[str, list[dict[str, Any]]] = {
    "gpt2": [{"scale_attn_weights": False}, {"scale_attn_by_inverse_layer_idx": True}, {"layer_norm_epsilon": 0.1}],
    "llama": [{"rope_scaling": {"type": "linear", "factor": 3.0}, "rope_theta": 90.0}, {"hidden_act": "gelu_new"}],
    "qwen2": [{"rms_norm_eps": 0.1}, {"use_sliding_window": True}],
}


def save_tokenizer(name: str) -> None:
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE(ignore_merges=name == "llama"))
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    if name == "gpt2":
        steps = [pre_tokenizers.Digits(True), pre_tokenizers.ByteLevel(add_prefix_space=True)]
        alphabet.remove("\u0104")  # SmolLM2 too lacks the byte 4
    else:
        split = pre_tokenizers.Split(tokenizers.Regex(PIECES), "isolated")
        steps = [split, pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)]
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(steps)
    if name == "qwen2":
        tokenizer.normalizer = normalizers.NFC()
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=340, initial_alphabet=alphabet, special_tokens=["<|endoftext|>", "<|start|>"], show_progress=False
    )
    tokenizer.train_from_iterator([text.replace("\x04", "") for text in TEXTS], trainer)
    if name == "qwen2":
        tokenizer.add_tokens([tokenizers.AddedToken("<tool>", normalized=False), tokenizers.AddedToken("caf\u00e9")])
    described = json.loads(tokenizer.to_str())
    if name == "llama":
        described["model"]["vocab"]["\u0120whole"] = 340  # which no merge makes
    Path(name, "tokenizer.json").write_text(json.dumps(described, ensure_ascii=False) + "\n")
    if name != "gpt2":
        ends = {"bos_token": "<|start|>" if name == "llama" else None, "eos_token": "<|endoftext|>"}
        Path(name, "tokenizer_config.json").write_text(json.dumps(ends) + "\n")


def save_model(name: str, dtype: torch.dtype, shard: str, settings: dict[str, Any]) -> None:
    model = transformers.AutoModelForCausalLM.from_config(transformers.AutoConfig.for_model(name, **settings))
    for key, weights in model.named_parameters():
        is_gain = weights.dim() == 1 and key.endswith("weight")
        weights.normal_(float(is_gain), 0.2)
    model.to(dtype).save_pretrained(name, max_shard_size=shard)
    Path(name, "generation_config.json").unlink()
    save_tokenizer(name)


def word_at(text: str, offset: int) -> int:
    return sum(word.end() <= offset for word in re.finditer(r"[^ \t-\r]+", text))


def ask(name: str, start: int, end: int, change: dict[str, Any], prompt: str = "") -> dict[str, Any]:
    folder = Path(transformers.utils.cached_file(name, "config.json")).parent
    settings = json.loads((folder / "config.json").read_text()) | change
    config = transformers.AutoConfig.for_model(**settings)
    model = transformers.AutoModelForCausalLM.from_pretrained(folder, config=config, dtype=torch.float32).eval()
    tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.encode_special_tokens = True
    lead = [start, *tokenizer.encode(prompt.format(source=SOURCE), add_special_tokens=False).ids]
    answers = []
    for text in TEXTS[:3] if change or prompt else TEXTS:
        written = " " + text if prompt else text
        encoding = tokenizer.encode(written, add_special_tokens=False)
        ids = torch.tensor([*lead, *encoding.ids, end])
        logprobs = model(ids[None, :-1]).logits[0].log_softmax(1).gather(1, ids[1:, None])[len(lead) - 1 :, 0]
        words = [0.0] * (word_at(written, len(written)) + 1)
        for (first, last), logprob in zip([*encoding.offsets, (len(written), 0)], logprobs.tolist(), strict=True):
            token = written[first:last]
            spaces = len(token) - len(token.lstrip(" \t\n\r"))
            words[word_at(written, first + spaces)] += logprob
        answers.append({"text": text, "ids": encoding.ids, "words": [round(word, 5) for word in words]})
    return {"model": name, "change": change, "prompt": prompt, "source": SOURCE, "answers": answers}


def main() -> None:
    torch.set_grad_enabled(False)
    torch.manual_seed(1)
    save_model("gpt2", torch.float32, "1GB", SHAPE | {"n_head": 2, "n_inner": 70, "bos_token_id": 0, "eos_token_id": 0})
    biased = {"attention_bias": True, "mlp_bias": True}
    llama = GATED | biased | {"num_key_value_heads": 2, "head_dim": 12, "rope_parameters": LLAMA3}
    save_model("llama", torch.bfloat16, "50KB", llama)
    save_model("qwen2", torch.float16, "1GB", GATED | {"num_key_value_heads": 1, "tie_word_embeddings": True})
    cases = []
    for name, changes in CHANGES.items():
        start = int(name == "llama")
        cases += [ask(name, start, 0, change) for change in [{}, *changes]]
        cases += [ask(name, start, 0, {}, prompt) for prompt in [PROMPT, "the cat sat"]]
    cases.append(ask("openai-community/gpt2", 50256, 50256, {}))
    cases.append(ask("HuggingFaceTB/SmolLM2-135M-Instruct", 1, 2, {}))
    Path("expected.json").write_text("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n")


if __name__ == "__main__":
    main()
