import sys

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained(sys.argv[1])
model = AutoModelForMaskedLM.from_pretrained(sys.argv[1]).requires_grad_(False)
for line in sys.stdin:
    ids = torch.tensor(tokenizer.encode(line))
    masks = torch.eye(len(ids), dtype=torch.bool)  # a copy of the sentence for each token, with that one hidden
    logits = model(torch.where(masks, tokenizer.mask_token_id, ids)).logits[masks]
    print(logits.log_softmax(-1).gather(1, ids[:, None])[1:-1].sum().item(), flush=True)
