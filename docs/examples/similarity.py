"""Prints the cosine of the mean embeddings of each source and its translation."""

import sys

import torch
from transformers import AutoModel, AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained(sys.argv[1])
model = AutoModel.from_pretrained(sys.argv[1]).requires_grad_(False)
for line in sys.stdin:
    pair = tokenizer(line.rstrip("\n").split("\t"), padding=True, return_tensors="pt")
    states = model(**pair).last_hidden_state * pair.attention_mask[..., None]
    source, translation = states.sum(dim=1)
    print(torch.cosine_similarity(source, translation, dim=0).item(), flush=True)
