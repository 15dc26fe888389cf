// Switches, enums and small accessors: a tokenizer that feeds a stack machine.
public class Machine {
    enum Kind { NUMBER, ADD, MULTIPLY, DUPLICATE, SWAP, DROP }

    static final class Stack {
        private final int[] values = new int[64];
        private int size;

        void push(int value) {
            if (size == values.length) throw new IllegalStateException("full at " + size);
            values[size++] = value;
        }

        int pop() { return values[--size]; }
    }

    static final class Tokens {
        private final String text;
        private int at, number;

        Tokens(String text) { this.text = text; }
        boolean hasNext() { return at < text.length(); }
        int number() { return number; }

        Kind next() {
            char c = text.charAt(at++);
            switch (c) {
                case ' ': return next();
                case '+': return Kind.ADD;
                case '*': return Kind.MULTIPLY;
                case 'd': return Kind.DUPLICATE;
                case 's': return Kind.SWAP;
                case 'x': return Kind.DROP;
                default:
                    for (number = c - '0'; hasNext() && Character.isDigit(text.charAt(at)); at++)
                        number = number * 10 + text.charAt(at) - '0';
                    return Kind.NUMBER;
            }
        }
    }

    static int run(String program, int input) {
        Stack stack = new Stack();
        stack.push(input);
        for (Tokens tokens = new Tokens(program); tokens.hasNext();) {
            switch (tokens.next()) {
                case NUMBER -> stack.push(tokens.number());
                case ADD -> stack.push(stack.pop() + stack.pop());
                case MULTIPLY -> stack.push(stack.pop() * stack.pop());
                case DUPLICATE -> { int top = stack.pop(); stack.push(top); stack.push(top); }
                case SWAP -> { int top = stack.pop(), under = stack.pop(); stack.push(top); stack.push(under); }
                case DROP -> stack.pop();
            }
        }
        return stack.pop();
    }

    public static void main(String[] args) {
        String program = "d 31*s 1234+d*+7 s 99x+".repeat(20);
        int value = 1;
        for (int i = 0; i < 12_000; i++) value = run(program, value + i);
        System.out.println(value);
    }
}
