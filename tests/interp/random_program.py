"""Usage: random_program.py SEED

Prints a Java program of small random methods that call one another, for the translator to inline. Their expressions
assign to what they are reading, branch, throw and allocate, which is where register code can go wrong.
"""
import random
import sys

METHODS = 60
CONSTANTS = {
    "int": ["0", "1", "-1", "2", "7", "31", "32", "-129", "65536", "Integer.MAX_VALUE", "Integer.MIN_VALUE"],
    "long": ["0L", "1L", "-1L", "64L", "2147483647L", "-2147483648L", "4294967295L", "Long.MIN_VALUE"],
    "float": ["0f", "-0f", "1f", "2f", "1e30f", "Float.NaN"],
    "double": ["0.0", "-0.0", "1.0", "-2.5", "3e300", "Double.NaN"],
    "boolean": ["true", "false"],
    "Box": ["new Box()", "(Box) new Odd()", "(Box) new Late()", "KEPT", "(Box) null"],
}
NUMBERS = ["int", "int", "long", "float", "double"]
PRELUDE = """
    static class Box {
        int f_int = 3; long f_long; float f_float; double f_double; boolean f_boolean; Box f_Box = this;
        byte small; volatile char letter;
        int pick(int x, Box other) { return x + f_int; }
        synchronized long grow(long x) { return f_long += 100 / x; }
    }
    static class Odd extends Box { int pick(int x, Box other) { return other.f_int - x; } }
    static class Late extends Box { int pick(int x, Box other) { x ^= 5; return x > 9 ? x : f_int++; } }
    static final Box KEPT = new Box();
    static int s_int; static long s_long; static float s_float; static double s_double; static boolean s_boolean;
    static Box s_Box = KEPT;
    static int[] a_int = new int[7]; static long[] a_long = new long[8]; static float[] a_float = new float[8];
    static double[] a_double = new double[8]; static boolean[] a_boolean = new boolean[8];
    static Box[] a_Box = {KEPT, KEPT, new Odd(), KEPT, KEPT, KEPT, KEPT, KEPT};
    static long sum;
    static void note(Object value) {
        sum = sum * 31 + (value instanceof Box box ? box.f_int + box.small : value == null ? 0 : value.hashCode());
    }
    static void note(RuntimeException e) {
        for (StackTraceElement frame : e.getStackTrace()) note(frame.getLineNumber());
        note(e.getClass().getName());
    }
"""


class Writer:
    def __init__(self, seed: int):
        self.random = random.Random(seed)
        self.methods: list[tuple[str, list[str]]] = []
        self.variables: list[tuple[str, str]] = []
        self.names = 0

    def one_of(self, *choices: str) -> str:
        return self.random.choice(choices)

    def place(self, kind: str, depth: int) -> str:
        named = [name for of, name in self.variables if of == kind]
        if named and self.random.random() < 0.7:
            return self.random.choice(named)
        if depth <= 0 or self.random.random() < 0.3:
            return f"s_{kind}"
        return self.one_of(f"{self.value('Box', depth - 1)}.f_{kind}", f"a_{kind}[{self.value('int', depth - 1)} & 7]")

    def call(self, number: int, depth: int) -> str:
        return f"m{number}({', '.join(self.value(kind, depth) for kind in self.methods[number][1])})"

    def value(self, kind: str, depth: int) -> str:
        roll = self.random.random()
        if depth <= 0 or roll < 0.15:
            return f"({self.random.choice(CONSTANTS[kind])})" if self.random.random() < 0.3 else self.place(kind, 0)
        depth -= 1
        callees = [number for number, (result, _) in enumerate(self.methods[:METHODS // 2]) if result == kind]
        if roll < 0.3 and callees:
            return self.call(self.random.choice(callees), min(depth, 1))
        if roll < 0.4:
            return f"({self.place(kind, depth)} = {self.value(kind, depth)})"
        if roll < 0.48:
            return f"({self.value('boolean', depth)} ? {self.value(kind, depth)} : {self.value(kind, depth)})"
        if roll < 0.55 or kind == "Box":
            return self.place(kind, depth)
        return self.condition(depth) if kind == "boolean" else self.number(kind, depth)

    def condition(self, depth: int) -> str:
        kind = self.random.choice([*NUMBERS, "Box", "boolean"])
        operators = {"Box": ["==", "!="], "boolean": ["&&", "||", "^"]}.get(kind, ["==", "!=", "<", "<=", ">", ">="])
        test = f"({self.value(kind, depth)} {self.random.choice(operators)} {self.value(kind, depth)})"
        return self.one_of(test, test, f"!{test}", f"({self.value('Box', depth)} instanceof Odd)")

    def number(self, kind: str, depth: int) -> str:
        left, right, place = self.value(kind, depth), self.value(kind, depth), self.place(kind, depth)
        operator = self.random.choice("+ - * / % & | ^ << >> >>>".split()[:11 if kind in ("int", "long") else 5])
        choices = [f"({left} {operator} {right})"] * 4 + [
            f"({place} {operator}= {right})", f"({place}++)", f"(--{place})", f"(-{left})",
            f"(({kind}) {self.value(self.random.choice(NUMBERS), depth)})", f"Math.min({left}, {right})"]
        box = self.value("Box", 0)
        if kind == "int":
            choices += [f"{box}.pick({left}, {self.value('Box', depth)})", f"(0 + ({box}.small += {left}))",
                        f"(0 + {box}.letter--)", f"(0 + (short) {left})"]
        if kind == "long":
            choices.append(f"{box}.grow({left})")
        return self.random.choice(choices)

    def statement(self, result: str, depth: int) -> str:
        kind = self.random.choice(list(CONSTANTS))
        roll = self.random.randrange(8 if depth > 0 else 2)
        self.names += 1
        name = f"v{self.names}"
        if roll == 0:
            return f"{self.place(kind, 1)} = {self.value(kind, 2)};"
        if roll == 1:
            return f"if ({self.value('boolean', 2)}) return {self.value(result, 1)};"
        if roll == 2:
            declaration = f"{kind} {name} = {self.value(kind, 2)};"
            self.variables.append((kind, name))
            body = self.statement(result, depth - 1) + self.statement(result, depth - 1)
            self.variables.pop()
            return f"{{ {declaration}\n{body} note({name}); }}"
        first, second = self.statement(result, depth - 1), self.statement(result, depth - 1)
        return [f"if ({self.value('boolean', 2)}) {{ {first} }}\nelse {{ {second} }}",
                f"try {{ {first} }}\ncatch (RuntimeException {name}) {{ note({name}); {second} }}",
                f"try {{ synchronized ({self.value('Box', 1)}) {{ {first} }} }}\nfinally {{ {second} }}",
                f"{{ int {name} = 0; do {{ {first} }} while (++{name} < 3 && {self.value('boolean', 1)}); }}",
                f"switch ({self.value('int', 1)}) {{ case 0: case {self.one_of('1', '65536')}: {first}\n"
                f"case 2: break; default: {second} }}"][roll - 3]

    def method(self) -> str:
        result = self.random.choice(list(CONSTANTS))
        parameters = self.random.choices(list(CONSTANTS), k=self.random.randrange(5))
        self.variables = [(kind, f"p{i}") for i, kind in enumerate(parameters)]
        number = len(self.methods)
        body = "\n".join(self.statement(result, number // 15) for _ in range(self.random.randrange(number // 10 + 2)))
        text = (f"static {self.one_of('', '', '', 'synchronized')} {result} m{number}"
                f"({', '.join(' '.join(variable) for variable in self.variables)}) {{\n"
                f"{body}\nreturn {self.value(result, 2)};\n}}")
        self.methods.append((result, parameters))
        return text

    def program(self, name: str) -> str:
        methods = "\n".join(self.method() for _ in range(METHODS))
        self.variables = [("int", "i"), ("long", "j"), ("double", "d")]
        calls = "\n".join(f"try {{ note({self.call(number, 1)}); }} catch (RuntimeException e) {{ note(e); }}\n"
                          "if (s_Box == null || round % 9 == 0) s_Box = new Box();" for number in range(METHODS))
        return f"""public class {name} {{{PRELUDE}{methods}
    public static void main(String[] args) {{
        for (int round = 0; round < 600; round++) {{
            int i = round * 7919 % 41 - 20; long j = sum; double d = i / 4.0;
            {calls}
            if (round % 20 == 0) System.out.println(sum);
        }}
    }}
}}"""


if __name__ == "__main__":
    print(Writer(int(sys.argv[1])).program(f"Random{sys.argv[1]}"))
