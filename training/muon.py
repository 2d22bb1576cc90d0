"""The Muon optimiser (Keller Jordan and others, 2024). PyTorch's own takes no convolutions."""

import torch


class Muon(torch.optim.Optimizer):
    def __init__(self, filters: list[torch.nn.Parameter], rate: float, decay: float) -> None:
        super().__init__(filters, {"lr": rate, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weights in group["params"]:
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
            momentum.lerp_(weights.grad, 0.05)
            direction = _orthogonal(weights.grad.lerp(momentum, 0.95).flatten(1))
            weights.mul_(1 - group["lr"] * group["decay"]).sub_(group["lr"] * direction.view(weights.shape))


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """Newton-Schulz steps bring every singular value near 1."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix
