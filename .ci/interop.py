"""Runs Winnow's exports through the libraries that people read them with. Usage: interop.py WINNOW"""

import base64
import contextlib
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import datasets
import pandas as pd
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

WINNOW = Path(sys.argv.pop(1)).resolve()
# More than a row group, with twins.
RUN = ["generate", "core", "--seeds", "0-11", "--pairs"]


def winnow(*args):
    subprocess.run([WINNOW, *args], check=True, stdout=subprocess.DEVNULL)


def load(path):
    return datasets.load_dataset(str(Path(path).resolve()), cache_dir=str(Path("cache").resolve()))


def pixels(image):
    return image.size, image.convert("RGB").tobytes()


class Exports(unittest.TestCase):
    """Each format is compared with the TRACE folder of the same run."""

    @classmethod
    def setUpClass(cls):
        cls.enterClassContext(contextlib.chdir(cls.enterClassContext(tempfile.TemporaryDirectory())))
        datasets.disable_progress_bars()
        winnow(*RUN, "--out", "trace")
        lines = Path("trace/train_instances.jsonl").read_text(encoding="utf-8").splitlines()
        cls.items = {item["instance_id"]: item for item in map(json.loads, lines)}

    def check_item(self, row, image):
        item = self.items[row["instance_id"]]
        self.assertEqual((row["key"], row.get("pair_id") or None), (item["key"], item.get("pair_id")))
        with Image.open(Path("trace", item["images"][0]["path"])) as expected:
            self.assertTrue(pixels(image) == pixels(expected), f"the image of {row['key']} differs")
        return item

    def check_parquet(self, path):
        dataset = load(path)
        ids = []
        for split in dataset.values():
            for row in split:
                (image,) = row["images"]
                self.assertIsInstance(image, Image.Image)
                item = self.check_item(row, image)
                self.assertEqual(row["image_sizes"], [{"width": image.width, "height": image.height}])
                self.assertEqual(row["prompt_answer_and_annotation"], "<image>" + item["prompt"])
                for name in "answer_gt", "annotation_gt", "reward_contract", "recipe":
                    self.assertEqual(json.loads(row[name]), item[name])
                ids.append(row["instance_id"])
        self.assertCountEqual(ids, self.items)
        return dataset

    def test_parquet_loads_and_its_card_rebuilds_it(self):
        winnow(*RUN, "--format", "parquet", "--out", "données 数据")
        self.assertEqual(list(self.check_parquet("données 数据")), ["train"])
        with contextlib.chdir("données 数据"):
            card = Path("README.md").read_text(encoding="utf-8")
            exec(re.findall(r"```python\n(.*?)```", card, re.S)[-1], {})
            winnow(*re.search(r"```sh\nwinnow (.*)", card)[1].split())
        self.check_parquet("données 数据/rebuilt")

    def test_parquet_splits(self):
        winnow(*RUN, "--format", "seeds", "--out", "all.csv")
        seeds = pd.read_csv("all.csv", dtype=str, keep_default_na=False)
        # YAML would read the third as no value.
        names = ["train", "test", "null", ""]
        seeds["split"] = [names[int(seed) % len(names)] for seed in seeds["seed"]]
        seeds.to_csv("split.csv", index=False)
        winnow("replay", "split.csv", "--format", "parquet", "--out", "splits")
        found = {name: set(split["key"]) for name, split in self.check_parquet("splits").items()}
        self.assertEqual(found, {name or "unassigned": set(rows["key"]) for name, rows in seeds.groupby("split")})

    def test_parquet_shards_put_together(self):
        for shard in 1, 2:
            winnow(*RUN, "--format", "parquet", "--shard", f"{shard}/2", "--out", f"shard-{shard}")
        shutil.copytree("shard-2/data", "shard-1/data", dirs_exist_ok=True)
        self.check_parquet("shard-1")
        shutil.copytree("shard-1/data", "no-card/data")
        self.check_parquet("no-card")

    def test_coco_truth_has_ap_1(self):
        winnow(*RUN, "--format", "coco", "--out", "coco")
        with contextlib.redirect_stdout(io.StringIO()):
            truth = COCO("coco/annotations.json")
            found = truth.loadRes([{**box, "score": 1} for box in truth.anns.values()])
            scoring = COCOeval(truth, found, "bbox")
            scoring.evaluate()
            scoring.accumulate()
            scoring.summarize()
        self.assertAlmostEqual(scoring.stats[0], 1.0, places=9)
        self.assertCountEqual([entry["instance_id"] for entry in truth.imgs.values()], self.items)
        for entry in truth.imgs.values():
            with Image.open(Path("coco", entry["file_name"])) as image:
                annotation = self.check_item(entry, image)["annotation_gt"]
            boxes = [[x, y, x + w, y + h] for x, y, w, h in (box["bbox"] for box in truth.imgToAnns[entry["id"]])]
            self.assertEqual(boxes, [annotation["value"]] if annotation["type"] == "bbox" else annotation["value"])

    def test_pandas_reads_the_tsv_whole(self):
        winnow(*RUN, "--format", "vlmevalkit", "--out", "tsv")
        (path,) = Path("tsv").glob("*.tsv")
        table = pd.read_csv(path, sep="\t").fillna({"pair_id": ""})
        self.assertEqual(list(table["index"]), list(range(len(self.items))))
        self.assertEqual(list(table["instance_id"]), list(self.items))
        for row in table.to_dict("records"):
            item = self.check_item(row, Image.open(io.BytesIO(base64.b64decode(row["image"]))))
            self.assertEqual(row["question"], item["prompt_variants"]["answer_only"])
            self.assertEqual(row["answer"], str(item["answer_gt"]["value"]))
            if item["answer_gt"]["type"] == "option_letter":
                self.assertEqual(row[row["answer"]], json.dumps(row["answer"]))


unittest.main(verbosity=2)
